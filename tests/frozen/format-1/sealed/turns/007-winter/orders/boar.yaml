organise: egypt
