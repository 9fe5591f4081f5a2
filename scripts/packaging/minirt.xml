<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-minirt-scene">
    <comment>miniRT scene</comment>
    <sub-class-of type="text/plain"/>
    <icon name="minirt"/>
    <glob pattern="*.rt" weight="60"/>
  </mime-type>
  <!-- shared-mime-info 2.2 has the other models' types. -->
  <mime-type type="model/vnd.collada+xml">
    <comment>COLLADA model</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.dae"/>
  </mime-type>
  <mime-type type="application/vnd.ply">
    <comment>PLY model</comment>
    <glob pattern="*.ply"/>
  </mime-type>
  <mime-type type="application/vnd.fbx">
    <comment>FBX model</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
</mime-info>
