"""Files as bytes and text, read into documents and written out."""
