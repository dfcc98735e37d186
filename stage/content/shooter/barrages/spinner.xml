<?xml version="1.0"?>
<!-- A wheel of six arms that turns one way, and then the other. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>26</times>
      <action><actionRef label="spokes"><param>4.5</param></actionRef><wait>4</wait></action>
    </repeat>
    <wait>25</wait>
    <repeat>
      <times>26</times>
      <action><actionRef label="spokes"><param>-4.5</param></actionRef><wait>4</wait></action>
    </repeat>
  </action>

  <action label="spokes">
    <fire><direction type="sequence">60 + $1</direction><bulletRef label="petal"/></fire>
    <repeat>
      <times>5</times>
      <action>
        <fire><direction type="sequence">60</direction><bulletRef label="petal"/></fire>
      </action>
    </repeat>
  </action>

  <bullet label="petal">
    <speed>3</speed>
    <action>
      <changeSpeed><speed>1.1 + $rank</speed><term>40</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
