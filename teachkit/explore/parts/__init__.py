"""What several explorers share, and the larger pieces of single ones."""
