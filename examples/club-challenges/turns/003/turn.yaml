closed: v2-9935ceb610b0623ebfd9c663
