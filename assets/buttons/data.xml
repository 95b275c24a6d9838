<?xml version="1.0" encoding="UTF-8"?>
<!-- From 2 to 36 images, two of each file. A caption is optional, and is shown when its pair is found. -->
<data>
  <images>
    <image>
      <file>candidates/owl.svg</file>
      <caption>Prudence Hoot: “Wise up!”</caption>
    </image>
    <image>
      <file>candidates/owl.svg</file>
    </image>
    <image>
      <file>candidates/frog.svg</file>
      <caption>Lily Hopper: “Leap ahead!”</caption>
    </image>
    <image>
      <file>candidates/frog.svg</file>
    </image>
    <image>
      <file>candidates/fox.svg</file>
      <caption>Rex Russet: “Trust me.”</caption>
    </image>
    <image>
      <file>candidates/fox.svg</file>
    </image>
    <image>
      <file>candidates/cat.svg</file>
      <caption>Mayor Mittens: “Naps for all!”</caption>
    </image>
    <image>
      <file>candidates/cat.svg</file>
    </image>
    <image>
      <file>candidates/robot.svg</file>
      <caption>Unit 9: “It adds up.”</caption>
    </image>
    <image>
      <file>candidates/robot.svg</file>
    </image>
    <image>
      <file>candidates/bear.svg</file>
      <caption>Big Bruno: “Paws and think.”</caption>
    </image>
    <image>
      <file>candidates/bear.svg</file>
    </image>
  </images>
</data>
