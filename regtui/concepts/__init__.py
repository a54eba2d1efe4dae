"""What a tab is, and the parts that tabs share. The tabs themselves are in `tabs/`."""
