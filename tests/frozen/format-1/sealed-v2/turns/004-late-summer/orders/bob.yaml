# yaml-language-server: $schema=../../../site/schemas/orders.schema.json
caretaker: true
