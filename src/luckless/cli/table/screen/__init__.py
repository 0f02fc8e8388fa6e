"""The full screen: a header, one subject and a bar."""
