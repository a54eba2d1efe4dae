"""The steps from console output to numbers: its lines, what each says, and the rows they make."""
