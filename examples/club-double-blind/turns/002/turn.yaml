revision: 2
closed: v2-756dfe8719399d45f20c9f4d
