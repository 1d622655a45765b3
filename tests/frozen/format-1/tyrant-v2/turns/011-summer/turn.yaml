closed: v2-ba787d77a1c5d89ab662f275
