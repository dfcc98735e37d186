<?xml version="1.0"?>
<!-- Now and then, three shots in a line at the ship. -->
<bulletml>
  <action label="top">
    <wait>20 + $rand * 60</wait>
    <fire><speed>1.6 + $rank</speed><bullet/></fire>
    <repeat>
      <times>2</times>
      <action>
        <fire><speed type="sequence">0.2</speed><bullet/></fire>
      </action>
    </repeat>
    <wait>110 - $rank * 80</wait>
  </action>
</bulletml>
