<?xml version="1.0" encoding="UTF-8"?>
<set>
  <tiles>
    <tile name="lawn" weight="4"/>
    <tile name="path" symmetry="I"/>
    <tile name="bend" symmetry="L" weight="0.5"/>
    <tile name="gate" symmetry="T" weight="0.1"/>
    <tile name="bed" symmetry="\" weight="0.2"/>
    <tile name="bench" symmetry="F" weight="0.1"/>
  </tiles>
  <neighbors>
    <neighbor left="lawn" right="lawn"/>
    <neighbor left="lawn" right="path"/>
    <neighbor left="path 1" right="path 1"/>
    <neighbor left="lawn" right="bend"/>
    <neighbor left="bend" right="path 1"/>
    <neighbor left="bend" right="bend 2"/>
    <neighbor left="gate 1" right="path 1"/>
    <neighbor left="lawn" right="gate"/>
    <neighbor left="lawn" right="gate 1"/>
    <neighbor left="lawn" right="bed"/>
    <neighbor left="bench" right="path"/>
    <neighbor left="bench 1" right="lawn"/>
    <neighbor left="bench 6" right="lawn"/>
    <neighbor left="lawn" right="bench 1"/>
    <neighbor left="lawn" right="bench"/>
    <neighbor left="bench 7" right="bed 1"/>
  </neighbors>
  <subsets>
    <subset name="Plain paths">
      <tile name="lawn"/>
      <tile name="path"/>
      <tile name="bend"/>
    </subset>
  </subsets>
</set>
