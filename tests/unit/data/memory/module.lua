return { height = 2 }
