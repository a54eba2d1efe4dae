"""The walkthrough and labs. Nothing here imports Textual."""
