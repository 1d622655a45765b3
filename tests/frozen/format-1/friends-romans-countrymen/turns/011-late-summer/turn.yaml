closed: v1-ddb0f1329568f75c6d361c5b
