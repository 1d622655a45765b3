closed: v1-fedd534cec3f733675c8e737
