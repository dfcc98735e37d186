<?xml version="1.0"?>
<!-- A fan of five streams of needles, with the middle one at the ship. -->
<bulletml>
  <action label="top">
    <wait>30</wait>
    <fire><direction>28</direction><speed>1.8 + $rank</speed><bullet/></fire>
    <repeat>
      <times>7</times>
      <action>
        <fire><direction type="sequence">-56</direction><speed type="sequence">0.15</speed><bullet/></fire>
        <repeat>
          <times>4</times>
          <action>
            <fire><direction type="sequence">14</direction><speed type="sequence">0</speed><bullet/></fire>
          </action>
        </repeat>
        <wait>3</wait>
      </action>
    </repeat>
    <wait>30</wait>
  </action>
</bulletml>
