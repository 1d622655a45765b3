"""Double-blind play: what each player knows, and how forces and letters travel unseen."""
