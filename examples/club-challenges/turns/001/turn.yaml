closed: v2-bf6b24e09ec1ea062afd471e
