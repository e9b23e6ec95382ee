"""What people read and tap. Pure: a scene goes in, text and a keyboard come out."""
