"""The demo: model-written reviews of invented games, by invented people."""
