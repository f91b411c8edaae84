"""A scripted agent and the sample site that it uses."""
