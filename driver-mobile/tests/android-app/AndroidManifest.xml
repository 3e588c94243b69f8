<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="com.example.fixture">
  <uses-sdk android:minSdkVersion="29" android:targetSdkVersion="33" />
  <uses-permission android:name="android.permission.CAMERA" />
  <application android:label="Fixture" android:theme="@android:style/Theme.DeviceDefault.NoActionBar">
    <activity
      android:name=".Fixture"
      android:configChanges="orientation|screenSize|screenLayout|uiMode"
      android:exported="true"
      android:launchMode="singleTask"
      android:windowSoftInputMode="stateHidden|adjustNothing">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
      <intent-filter>
        <action android:name="android.intent.action.VIEW" />
        <category android:name="android.intent.category.DEFAULT" />
        <data android:scheme="fixture" />
      </intent-filter>
    </activity>
  </application>
</manifest>
