closed: v2-4848709dfb9b40496ffe06ec
