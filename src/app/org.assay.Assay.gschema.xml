<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="assay">
  <!-- The numbers are those of AdwColorScheme. -->
  <enum id="org.assay.Assay.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="4"/>
  </enum>
  <schema id="org.assay.Assay" path="/org/assay/Assay/">
    <key name="style" enum="org.assay.Assay.Style">
      <default>'system'</default>
      <summary>Style</summary>
      <description>Whether windows are light, dark, or as the system prefers.</description>
    </key>
    <key name="keep-messages" type="b">
      <default>false</default>
      <summary>Keep messages open</summary>
      <description>Whether a message at the foot of the window stays until it is closed or replaced.</description>
    </key>
    <key name="window-width" type="i">
      <range min="0" max="32767"/>
      <default>1280</default>
      <summary>Window width</summary>
      <description>The width of the window that was closed last.</description>
    </key>
    <key name="window-height" type="i">
      <range min="0" max="32767"/>
      <default>800</default>
      <summary>Window height</summary>
      <description>The height of the window that was closed last.</description>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Window maximized</summary>
      <description>Whether the window that was closed last was maximized.</description>
    </key>
    <key name="recent-projects" type="aay">
      <default>[]</default>
      <summary>Recent projects</summary>
      <description>The paths of the projects that were opened or saved last, the newest first.</description>
    </key>
    <key name="qc-columns" type="a{sb}">
      <default>{}</default>
      <summary>Columns of the QC list</summary>
      <description>Whether each column that the user has chosen for shows. The others show as far as there is room.</description>
    </key>
    <key name="model-endpoint" type="s">
      <default>''</default>
      <summary>Model endpoint</summary>
      <description>The address that was given last in Ask a Model.</description>
    </key>
    <key name="model-name" type="s">
      <default>''</default>
      <summary>Model name</summary>
      <description>The model that was named last in Ask a Model.</description>
    </key>
  </schema>
</schemalist>
