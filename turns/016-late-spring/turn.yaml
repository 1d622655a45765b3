deadline: the club's next evening
