mistake(
