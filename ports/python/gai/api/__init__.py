"""What `import gai` gives. It checks a game's plain values, and hides the state that the runtime shares."""
