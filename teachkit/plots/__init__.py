"""Still pictures of a fit, drawn with matplotlib."""
