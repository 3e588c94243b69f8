Description: “Say \”hi\””
STEPS:
	-	action: ‘type’ # Greets
		text: |
				“hi”
	- {“action”: sleep, ms:	5}
