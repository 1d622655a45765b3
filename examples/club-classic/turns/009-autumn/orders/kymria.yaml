give_leave: [tessary]
