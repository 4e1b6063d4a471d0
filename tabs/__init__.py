"""One Shiny module for each tab, and the pictures that they show."""
