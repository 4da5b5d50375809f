"""The bots that serve every game, and how a bot is named."""
