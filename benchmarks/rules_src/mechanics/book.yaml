title: Mechanics to time
