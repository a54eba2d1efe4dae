"""The app of `regtui practice`, which checks each exercise as it is saved."""
