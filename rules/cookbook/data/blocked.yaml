users: [user4]
accounts: [overdrawn, expired]
qos: [retired]
