closed: v2-9dcfe4ecf6a8213c60c57997
