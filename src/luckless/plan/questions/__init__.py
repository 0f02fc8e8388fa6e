"""The five questions. Each searches, and asks a judge what a candidate is worth."""
