"""Talks to chat models through any OpenAI-compatible endpoint."""
