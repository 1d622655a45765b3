closed: v2-922de804615ca2fbf279b9da
