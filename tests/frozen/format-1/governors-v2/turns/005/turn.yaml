closed: v2-b4cc6125d28aed4ca4358a56
