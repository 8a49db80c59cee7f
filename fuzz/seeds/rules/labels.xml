<set><tiles><tile name="a" sides="r . s> s&lt;" ways="0" moves="turns"/><tile name="b" sides=". . . ."/></tiles></set>
