<?xml version="1.0"?>
<bulletml type="vertical">
<action label="top">
<repeat><times>2+$rank*3</times><action>
<fire><direction type="sequence">23</direction><speed type="absolute">1+$rand</speed><bulletRef label="seed"><param>2</param></bulletRef></fire>
<fireRef label="shot"><param>10</param></fireRef>
<wait>2</wait>
</action></repeat>
<actionRef label="turn"><param>3</param></actionRef>
</action>
<action label="turn">
<changeDirection><direction type="aim">-$1</direction><term>$1*2</term></changeDirection>
<changeSpeed><speed type="relative">(1-3)/4</speed><term>5</term></changeSpeed>
<accel><horizontal type="sequence">0.1</horizontal><vertical type="absolute">2</vertical><term>4</term></accel>
<wait>1</wait>
</action>
<fire label="shot"><direction type="relative">$1</direction><bullet/></fire>
<bullet label="seed"><speed>$1</speed><action>
<actionRef label="turn"><param>2</param></actionRef>
<fire><bullet><direction type="absolute">180</direction></bullet></fire>
<vanish/>
</action></bullet>
</bulletml>
