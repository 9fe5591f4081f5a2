<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-minirt-scene">
    <comment>miniRT scene</comment>
    <sub-class-of type="text/plain"/>
    <icon name="minirt"/>
    <glob pattern="*.rt" weight="60"/>
  </mime-type>
</mime-info>
