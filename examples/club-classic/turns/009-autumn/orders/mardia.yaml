ally_with: [tessary]
