closed: v2-1bfdc28a048974ceea21c675
