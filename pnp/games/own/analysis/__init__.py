"""What a verdict on own rules adds: lines never reached, and what each piece and option is worth."""
