closed: v1-facfa185164d10ab473a6a5b
