closed: v2-44e0e94ab5a33ddfa8fbd3c1
