"""What is known of words beyond their letters: which are familiar, offensive, or forms of one."""
