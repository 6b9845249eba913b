"""rlike"""
