<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="56" columns="8">
 <image source="tiles.png" width="128" height="112"/>
 <tile id="8" type="plank"/>
 <tile id="10" type="thorns"/>
 <tile id="11" type="water">
  <animation>
   <frame tileid="11" duration="180"/>
   <frame tileid="12" duration="180"/>
   <frame tileid="13" duration="180"/>
   <frame tileid="14" duration="180"/>
  </animation>
 </tile>
 <tile id="15" type="water"/>
</tileset>
