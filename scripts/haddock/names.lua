-- Every name that the game shows. Other text writes them as {captain}, {dog} and so on, so that changing this table
-- (and the pictures) gives the game another cast.
return {
  captain = "Captain Haddock",
  reporter = "Tintin",
  dog = "Snowy",
  gorilla = "Ranko",
  forger = "Puschov",
  doctor = "Dr Müller",
  monster = "Nessie",
  whisky = "Loch Lomond",
  island = "the Black Island",
  castle = "Edinburgh Castle",
}
