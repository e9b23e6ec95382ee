"""What the tests and the scripts share. The wheel and the Lambda artifact leave it out."""
