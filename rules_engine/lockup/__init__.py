"""The rules of Lockup."""
