<?xml version="1.0"?>
<!-- Rings to hem the ship in, and seekers, which the game steers at it. -->
<bulletml>
  <action label="top_rings">
    <repeat>
      <times>8</times>
      <action>
        <fire><direction type="sequence">7</direction><bulletRef label="ring"/></fire>
        <repeat>
          <times>59</times>
          <action>
            <fire><direction type="sequence">6</direction><bulletRef label="ring"/></fire>
          </action>
        </repeat>
        <wait>9</wait>
      </action>
    </repeat>
    <wait>40 - $rank * 30</wait>
  </action>

  <action label="top_seekers">
    <repeat>
      <times>4</times>
      <action>
        <fire><direction type="absolute">85</direction><bulletRef label="seeker"/></fire>
        <fire><direction type="absolute">-85</direction><bulletRef label="seeker"/></fire>
        <wait>14</wait>
      </action>
    </repeat>
  </action>

  <bullet label="ring"><speed>1 + $rank * 0.4</speed></bullet>
  <bullet label="seeker"><speed>1.7 + $rank</speed></bullet>
</bulletml>
