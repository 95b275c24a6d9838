<?xml version="1.0" encoding="UTF-8"?>
<!-- The candidates who join a campaign once its boards have outgrown data.xml. The format is the same. -->
<images>
  <image><file>candidates/pig.svg</file><caption>Penny Truffle: “Dig deep!”</caption></image>
  <image><file>candidates/pig.svg</file></image>
  <image><file>candidates/rabbit.svg</file><caption>Bea Clover: “All ears!”</caption></image>
  <image><file>candidates/rabbit.svg</file></image>
  <image><file>candidates/penguin.svg</file><caption>Admiral Floe: “Keep cool.”</caption></image>
  <image><file>candidates/penguin.svg</file></image>
  <image><file>candidates/lion.svg</file><caption>Leona Mane: “Take pride!”</caption></image>
  <image><file>candidates/lion.svg</file></image>
  <image><file>candidates/panda.svg</file><caption>Doc Bamboo: “Go green.”</caption></image>
  <image><file>candidates/panda.svg</file></image>
  <image><file>candidates/elephant.svg</file><caption>Ellie Tusker: “Think big!”</caption></image>
  <image><file>candidates/elephant.svg</file></image>
</images>
