closed: v2-a396306a554f3dee92ef406b
